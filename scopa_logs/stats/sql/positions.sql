-- Each group's $max_rows gravest plays, or with NULL all: graded errors by cost, then breaches and
-- chances passed up, then chances that the next player was given. With $faults_only, a chance is
-- left out where the player had no other card, or the judge found no fault.
WITH errors AS NOT MATERIALIZED (
    SELECT game_key, round, ply, seat, grade, cost
    FROM _decisions WHERE grade IN ('mistake', 'blunder')
), judged AS NOT MATERIALIZED (
    SELECT _plays.*, grade, evaluator IS NOT NULL AS is_graded
    FROM _plays
    LEFT JOIN _analyses USING (game_key)
    LEFT JOIN (SELECT game_key, round, ply, grade FROM _decisions WHERE grade = 'inaccuracy')
        USING (game_key, round, ply)
), candidates AS (
    SELECT game_key, round, ply, seat, grade AS kind, cost FROM errors
    UNION ALL
    SELECT game_key, round, ply, seat, code AS kind, NULL AS cost
    FROM _problems WHERE ply IS NOT NULL
    UNION ALL
    SELECT game_key, round, ply, seat,
        CASE
            WHEN passed_scopa THEN 'passed-scopa'
            WHEN passed_settebello THEN 'passed-settebello'
            WHEN gave_scopa THEN 'gave-scopa'
            ELSE 'gave-settebello'
        END AS kind,
        NULL AS cost
    FROM judged
    WHERE counted AND (passed_scopa OR passed_settebello OR gave_scopa OR gave_settebello)
        AND CASE
            WHEN NOT $faults_only THEN true
            WHEN is_graded THEN grade IS NOT NULL
            ELSE passed_scopa OR passed_settebello OR bit_count(hand) IS DISTINCT FROM 1
        END
), listed AS MATERIALIZED (
    SELECT grp, game_key, round, ply, seat, game_id, date, player, kind, cost,
        kind LIKE 'gave-%' AS gave_a_chance
    FROM candidates
    JOIN chosen USING (game_key, seat)
    -- A graded error is not listed again for what else it was, except for a wrong-* breach.
    ANTI JOIN errors
        ON errors.game_key = candidates.game_key AND errors.round = candidates.round
        AND errors.ply = candidates.ply
        AND candidates.cost IS NULL AND candidates.kind NOT LIKE 'wrong-%'
    QUALIFY row_number() OVER (
        PARTITION BY grp
        ORDER BY cost DESC NULLS LAST, gave_a_chance, date DESC NULLS LAST, game_id DESC,
            round, ply, kind
    ) <= coalesce($max_rows, 2147483647)
), graded AS MATERIALIZED (
    -- An outer join with the whole view would hold every decision of the archive in memory.
    FROM decisions WHERE game_id IN (SELECT game_id FROM listed)
)
SELECT grp, listed.game_id, listed.round, listed.ply, listed.player, kind,
    card_names(hand) AS hand, card_names(on_table) AS on_table,
    -- The move in shorthand. A card is one bit, and bit_count(card - 1) is that bit's number.
    card_name(bit_count(card - 1))
        || CASE WHEN take <> 0 THEN 'x' || array_to_string(card_names(take), '+') ELSE '' END
        AS played,
    grade, best, loss, loss_se, reason, coalesce(message, explanation) AS explanation,
    exact, win_chance, win_chance_loss, by_chance, graded.cost,
    CASE WHEN message IS NULL THEN facts END AS facts, next_player
FROM listed
JOIN _plays USING (game_key, round, ply)
LEFT JOIN graded USING (game_id, round, ply)
LEFT JOIN _reasons USING (game_key, round, ply)
LEFT JOIN _problems
    ON _problems.game_key = listed.game_key AND _problems.round = listed.round
    AND _problems.ply = listed.ply AND code = kind
ORDER BY listed.cost DESC NULLS LAST, gave_a_chance, date DESC NULLS LAST, listed.game_id DESC,
    listed.round, listed.ply, kind
