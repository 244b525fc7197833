-- How many rounds of the chosen games come from scoresheets, and how many of those lack a dealer.
SELECT count(*) AS rounds, count(*) - count(is_dealer) AS without_dealer
FROM _sheet_sides
-- The first side's row stands for its round.
WHERE side = 1 AND game_key IN (SELECT game_key FROM chosen)
