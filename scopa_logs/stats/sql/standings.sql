-- Each player's results in the chosen games, and rating after all games in the archive.
WITH rated AS (
    SELECT player, arg_max(mu, position) AS rating, arg_max(sigma, position) AS sigma
    FROM current_ratings JOIN _seats USING (game_key, seat) GROUP BY ALL
), played AS (
    SELECT player, grp, count(won) AS games, count(*) FILTER (won) AS won,
        count(*) FILTER (drew) AS drew, count(*) FILTER (NOT won AND NOT drew) AS lost,
        list_sort(list(DISTINCT variant)) AS variants
    FROM chosen GROUP BY ALL
)
SELECT played.*, rating, rating - 1.96 * sigma AS rating_low, rating + 1.96 * sigma AS rating_high
FROM played LEFT JOIN rated USING (player)
