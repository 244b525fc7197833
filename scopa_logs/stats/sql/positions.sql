, found AS (
    SELECT game_key, round, ply, seat, grade AS kind, loss
    FROM _decisions WHERE grade IN ('mistake', 'blunder')
    UNION ALL
    SELECT game_key, round, ply, seat, code, NULL FROM _problems WHERE ply IS NOT NULL
    UNION ALL
    SELECT game_key, round, ply, seat,
        CASE WHEN passed_scopa THEN 'passed-scopa' WHEN passed_settebello THEN 'passed-settebello'
            WHEN gave_scopa THEN 'gave-scopa' ELSE 'gave-settebello' END, NULL
    FROM _plays WHERE counted AND (passed_scopa OR passed_settebello OR gave_scopa OR gave_settebello)
), listed AS MATERIALIZED (
    -- Graded errors by cost, then breaches and chances passed up, then tables that were swept.
    SELECT game_key, round, ply, seat, game_id, date, player, kind, loss,
        kind LIKE 'gave-%' AS unlucky
    FROM found JOIN chosen USING (game_key, seat)
    ANTI JOIN (SELECT game_key, round, ply FROM _decisions
        WHERE grade IN ('mistake', 'blunder')) AS flagged
        ON flagged.game_key = found.game_key AND flagged.round = found.round
        AND flagged.ply = found.ply AND found.loss IS NULL AND found.kind NOT LIKE 'wrong-%'
    ORDER BY loss DESC NULLS LAST, unlucky, date DESC NULLS LAST, game_id DESC, round, ply, kind
    LIMIT $most
)
SELECT listed.game_id, listed.round, listed.ply, listed.player, kind,
    card_names(hand) AS hand, card_names(on_table) AS on_table,
    card_name(bit_count(card - 1))
        || CASE WHEN take <> 0 THEN 'x' || array_to_string(card_names(take), '+') ELSE '' END AS played,
    grade, best, graded.loss, loss_se, reason, coalesce(message, explanation) AS explanation
FROM listed JOIN _plays USING (game_key, round, ply)
LEFT JOIN decisions AS graded USING (game_id, round, ply)
LEFT JOIN _problems ON _problems.game_key = listed.game_key AND _problems.round = listed.round
    AND _problems.ply = listed.ply AND code = kind
ORDER BY listed.loss DESC NULLS LAST, unlucky, date DESC NULLS LAST, listed.game_id DESC,
    listed.round, listed.ply, kind
