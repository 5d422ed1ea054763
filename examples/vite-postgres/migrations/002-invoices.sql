CREATE TABLE invoices (
  id integer PRIMARY KEY,
  customer text NOT NULL,
  due date NOT NULL,
  paid boolean NOT NULL,
  cents integer NOT NULL
);
