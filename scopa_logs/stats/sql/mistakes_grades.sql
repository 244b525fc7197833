SELECT variant, grp, count(*) AS decisions,
    count_if(grade = 'good') AS good, count_if(grade = 'unclear') AS unclear,
    count_if(grade = 'inaccuracy') AS inaccuracies, count_if(grade = 'mistake') AS mistakes,
    count_if(grade = 'blunder') AS blunders
FROM _decisions JOIN chosen USING (game_key, seat)
SEMI JOIN _round_sides USING (game_key, round)
GROUP BY ALL
