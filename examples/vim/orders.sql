-- The ten customers who spent the most last month.
SELECT customers.name, sum(orders.cents) / 100.0 AS spent
FROM orders
JOIN customers ON customers.id = orders.customer
WHERE orders.state = 'paid'
  AND orders.placed >= date '2025-02-01'
GROUP BY customers.name
ORDER BY spent DESC
LIMIT 10;
