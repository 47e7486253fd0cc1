"""Who someone is: logins, keys, passwords, names, ratings and bans."""
