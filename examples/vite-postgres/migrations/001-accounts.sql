CREATE EXTENSION pgcrypto;
CREATE TABLE accounts (id serial PRIMARY KEY, email text UNIQUE NOT NULL, password text NOT NULL);
CREATE TABLE logins (
  token uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  account integer NOT NULL REFERENCES accounts
);
