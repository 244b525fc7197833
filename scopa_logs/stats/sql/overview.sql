-- How much the archive holds.
WITH chosen_games AS (
    SELECT DISTINCT game_key, grp FROM chosen
), game_counts AS (
    SELECT variant, grp, count(*) AS games, count_if(finished) AS finished,
        count_if(status = 'irregular') AS irregular, count_if(play_count = 0) AS scores_only,
        count(evaluator) AS graded, sum(rounds) AS rounds, sum(play_count) AS plays,
        min(date) AS first_date, max(date) AS last_date
    FROM chosen_games JOIN _games USING (game_key) LEFT JOIN _analyses USING (game_key)
    GROUP BY ALL
), player_counts AS (
    SELECT variant, grp, count(DISTINCT player) AS players FROM chosen GROUP BY ALL
)
SELECT * FROM game_counts JOIN player_counts USING (variant, grp)
