INSERT INTO accounts (email, password) VALUES ('demo@example.com', crypt('demo', gen_salt('bf')));
INSERT INTO invoices
SELECT 1000 + n,
       (ARRAY['The bakery', 'The bookshop', 'The garage', 'The nursery'])[n % 4 + 1],
       date '2025-03-01' + n * 3,
       n % 3 <> 0,
       n * 7919 % 90000 + 2500
FROM generate_series(1, 24) AS n;
