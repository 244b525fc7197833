-- How many rounds had how many scope, of all sides together.
WITH chosen_games AS (
    SELECT DISTINCT game_key, variant, grp FROM sides
), rounds AS (
    -- The first side's row stands for its round.
    SELECT game_key, scope + others_scope AS scope FROM _round_scores WHERE side = 1
)
SELECT variant, grp, CASE WHEN scope < 5 THEN scope::VARCHAR ELSE '5+' END AS in_round,
    count(*) AS rounds, sum(count(*)) OVER (PARTITION BY variant, grp) AS all_rounds
FROM rounds JOIN chosen_games USING (game_key)
GROUP BY variant, grp, in_round
