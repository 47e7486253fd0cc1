"""What joins the nodes: leases, links, and the calls that cross them."""
