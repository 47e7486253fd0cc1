-- PostgreSQL's image runs this once, when its volume is empty. The password goes to a user who only
-- owns the database. The superuser is left with none, so it can log in only inside the container.
\getenv password POSTGRES_PASSWORD
CREATE ROLE gamed LOGIN PASSWORD :'password';
CREATE DATABASE gamed OWNER gamed ENCODING 'UTF8' TEMPLATE template0;
ALTER ROLE postgres PASSWORD NULL;
