, deal_chances AS (FROM _chances_by_deal((SELECT list(DISTINCT game_key) FROM chosen)))
, deal_losses AS (
    SELECT game_key, round, seat, deal, sum(coalesce(points_lost, 0)) AS lost
    FROM _plays SEMI JOIN _analyses USING (game_key)
    LEFT JOIN _decisions USING (game_key, round, ply, seat) WHERE counted
    GROUP BY ALL
), facts AS (
    SELECT variant, {group} AS grp, sum(COLUMNS('^(plays|scop|settebell|tables)'))
    FROM {chances} JOIN chosen USING (game_key, seat)
    GROUP BY ALL
), breached AS (
    SELECT variant, {group} AS grp, count(*) AS breaches
    FROM _problems JOIN chosen USING (game_key, seat)
    LEFT JOIN (
        SELECT game_key, round, ply, deal, is_dealer FROM _plays
        WHERE game_key IN (SELECT game_key FROM _problems)
    ) USING (game_key, round, ply)
    GROUP BY ALL
), graded AS (
    SELECT variant, {group} AS grp, count(*) AS graded_rounds,
        sum(lost) AS points_lost, sum(lost * lost) AS points_lost_squares
    FROM {losses} JOIN chosen USING (game_key, seat)
    GROUP BY ALL
)
SELECT facts.*, coalesce(breaches, 0) AS breaches, coalesce(graded_rounds, 0) AS graded_rounds,
    points_lost, points_lost_squares
FROM facts LEFT JOIN breached USING (variant, grp) LEFT JOIN graded USING (variant, grp)
