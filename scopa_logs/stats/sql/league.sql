-- The results of each player, or with $pairs of each partnership, in finished games.
-- The points against are those of the best other side. Where the lowest total wins, the two
-- change places, so that a greater difference is always better.
WITH teams AS MATERIALIZED (
    SELECT game_key, side, list(player ORDER BY player) AS team, any_value(points) AS points
    FROM _seats SEMI JOIN chosen USING (game_key) GROUP BY ALL
), scores AS (
    SELECT game_key, own.side, own.team, own.points, max(rival.points) AS highest_other,
        min(rival.points) AS lowest_other
    FROM teams AS own JOIN teams AS rival USING (game_key) WHERE rival.side <> own.side
    GROUP BY ALL
), entries AS (
    SELECT DISTINCT grp, game_key, if($pairs, team, [player]) AS members, won, drew,
        if(direction > 0, points, lowest_other) AS points_for,
        if(direction > 0, highest_other, points) AS points_against
    FROM chosen JOIN scores USING (game_key, side)
    WHERE won IS NOT NULL AND (len(team) = 2 OR NOT $pairs)
)
SELECT grp, members, count(*) AS games, count_if(won) AS won, count_if(drew) AS drawn,
    count_if(NOT won AND NOT drew) AS lost, coalesce(sum(points_for), 0) AS points_for,
    coalesce(sum(points_against), 0) AS points_against
FROM entries GROUP BY ALL
