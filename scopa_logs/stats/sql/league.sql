-- Each side's record against the same rivals at one stage of an event, in finished games.
-- The points against are those of the best other side. Where the lowest total wins, the two
-- change places, so that a greater difference is always better.
WITH games AS MATERIALIZED (
    SELECT game_key, direction, conceded, walkover,
        coalesce($event_names[list_position($event_spellings, event)], event) AS event,
        coalesce($stage_names[list_position($stage_spellings, stage)], stage) AS stage,
        row_number() OVER (
            ORDER BY date NULLS FIRST, coalesce(time, after_time) NULLS FIRST, home, place, game_key
        ) AS played
    FROM _games SEMI JOIN chosen USING (game_key) WHERE finished
), teams AS MATERIALIZED (
    SELECT game_key, side, list(player ORDER BY player) AS team, any_value(points) AS points
    FROM _seats SEMI JOIN games USING (game_key) GROUP BY ALL
), scores AS (
    SELECT game_key, own.side, own.team, own.points, list_sort(list(rival.team)) AS rivals,
        max(rival.points) AS highest_other, min(rival.points) AS lowest_other
    FROM teams AS own JOIN teams AS rival USING (game_key) WHERE rival.side <> own.side
    GROUP BY ALL
)
SELECT grp, event, stage, team, rivals, count(*) AS games, count_if(won) AS won,
    count_if(drew) AS drawn,
    coalesce(sum(if(games.direction > 0, points, lowest_other)), 0) AS points_for,
    coalesce(sum(if(games.direction > 0, highest_other, points)), 0) AS points_against,
    min(played) AS first_played, max(played) AS last_played,
    -- The first few, which are enough for a match.
    min({played: played, points: points, won: won, conceded: conceded, walkover: walkover}, 9)
        AS scores
FROM sides JOIN scores USING (game_key, side) JOIN games USING (game_key)
GROUP BY ALL
