"""Makes crosswords that have never existed, and keeps a stock of them."""
