-- Everyone who holds a chosen seat.
SELECT DISTINCT player FROM chosen ORDER BY player
