-- Sums over plays and decisions, which a large archive has too many of to go through for each
-- question. A macro defines each table's rows for a list of games, and store/summaries.py keeps
-- them in step. Only finished rounds count.

CREATE MACRO _chances_by_deal(keys) AS TABLE
SELECT game_key, seat, is_dealer, deal, count(*) AS plays,
    count(passed_scopa) AS scopa_chances, count(*) FILTER (passed_scopa) AS scope_passed,
    count(passed_settebello) AS settebello_chances,
    count(*) FILTER (passed_settebello) AS settebelli_passed,
    count(gave_scopa) AS tables_left, count(*) FILTER (gave_scopa) AS scope_given,
    count(gave_settebello) AS settebello_risks,
    count(*) FILTER (gave_settebello) AS settebelli_given
FROM _plays WHERE counted AND game_key IN (SELECT unnest(keys))
GROUP BY ALL;

CREATE MACRO _chances_of(keys) AS TABLE
SELECT game_key, seat, is_dealer, sum(COLUMNS(* EXCLUDE (game_key, seat, is_dealer, deal)))::INTEGER
FROM _chances_by_deal(keys) GROUP BY ALL ORDER BY game_key;

-- A row for each seat, even one without a decision. `margin` and `skill` are its side's.
CREATE MACRO _graded_rounds_of(keys) AS TABLE
WITH graded AS (
    SELECT game_key, round, seat, side, is_dealer, side_count,
        points - others_points / (side_count - 1) AS margin
    FROM _round_sides
    JOIN (SELECT game_key, seat, side FROM _seats) USING (game_key, side)
    JOIN _games USING (game_key)
    WHERE game_key IN (SELECT game_key FROM _analyses WHERE game_key IN (SELECT unnest(keys)))
), summed AS (
    SELECT graded.*, coalesce(sum(points_lost), 0) AS lost, count(grade) AS decisions,
        count(*) FILTER (grade = 'good') AS good, count(*) FILTER (grade = 'unclear') AS unclear,
        count(*) FILTER (grade = 'inaccuracy') AS inaccuracies,
        count(*) FILTER (grade = 'mistake') AS mistakes,
        count(*) FILTER (grade = 'blunder') AS blunders
    FROM graded LEFT JOIN (
        FROM _decisions WHERE game_key IN (SELECT unnest(keys))
    ) USING (game_key, round, seat)
    GROUP BY ALL
), by_side AS (
    SELECT *, sum(lost) OVER (PARTITION BY game_key, round, side) AS own,
        sum(lost) OVER (PARTITION BY game_key, round) AS everyone
    FROM summed
)
SELECT * EXCLUDE (side_count, own, everyone), (everyone - own) / (side_count - 1) - own AS skill
FROM by_side ORDER BY game_key, round, seat;

-- `worst_judged` leaves out the losses that were computed exactly.
CREATE MACRO _leaks_of(keys) AS TABLE
SELECT game_key, seat, reason, sum(times)::INTEGER AS times, sum(cost) AS cost,
    sum(cost ** 2) AS cost_squares, max(worst) AS worst, max(worst_judged) AS worst_judged
FROM (
    SELECT game_key, round, seat, reason, count(*) AS times, sum(loss) AS cost,
        max(loss) AS worst, max(loss) FILTER (NOT exact) AS worst_judged
    FROM _decisions SEMI JOIN _round_sides USING (game_key, round)
    WHERE grade IN ('inaccuracy', 'mistake', 'blunder') AND game_key IN (SELECT unnest(keys))
    GROUP BY ALL
) GROUP BY ALL ORDER BY game_key;

CREATE TABLE _chances AS FROM _chances_of((SELECT list(game_key) FROM _games));
CREATE TABLE _graded_rounds AS FROM _graded_rounds_of((SELECT list(game_key) FROM _games));
CREATE TABLE _leaks AS FROM _leaks_of((SELECT list(game_key) FROM _games));
