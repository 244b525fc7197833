, facts AS (
    SELECT variant, {group} AS grp, count(*) AS plays,
        count(passed_scopa) AS scopa_chances, count(*) FILTER (passed_scopa) AS scope_passed,
        count(passed_settebello) AS settebello_chances,
        count(*) FILTER (passed_settebello) AS settebelli_passed,
        count(gave_scopa) AS tables_left, count(*) FILTER (gave_scopa) AS scope_given,
        count(gave_settebello) AS settebello_risks,
        count(*) FILTER (gave_settebello) AS settebelli_given
    FROM _plays JOIN chosen USING (game_key, seat) WHERE counted
    GROUP BY ALL
), breached AS (
    SELECT variant, {group} AS grp, count(*) AS breaches
    FROM _problems JOIN chosen USING (game_key, seat)
    LEFT JOIN (
        SELECT game_key, round, ply, deal, is_dealer FROM _plays
        WHERE game_key IN (SELECT game_key FROM _problems)
    ) USING (game_key, round, ply)
    GROUP BY ALL
), by_round AS (
    SELECT variant, {group} AS grp, game_key, round, seat, sum(coalesce(points_lost, 0)) AS lost
    FROM _plays JOIN _analyses USING (game_key) JOIN chosen USING (game_key, seat)
    LEFT JOIN _decisions USING (game_key, round, ply, seat) WHERE counted
    GROUP BY ALL
), graded AS (
    SELECT variant, grp, count(*) AS graded_rounds,
        sum(lost) AS points_lost, sum(lost ** 2) AS points_lost_squares
    FROM by_round GROUP BY ALL
)
SELECT facts.*, coalesce(breaches, 0) AS breaches, coalesce(graded_rounds, 0) AS graded_rounds,
    points_lost, points_lost_squares
FROM facts LEFT JOIN breached USING (variant, grp) LEFT JOIN graded USING (variant, grp)
