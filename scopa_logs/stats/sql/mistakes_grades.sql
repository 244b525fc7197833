-- How many decisions got each grade.
SELECT variant, grp,
    sum(COLUMNS(['decisions', 'good', 'unclear', 'inaccuracies', 'mistakes', 'blunders']))
FROM _graded_rounds JOIN chosen USING (game_key, seat)
WHERE decisions > 0
GROUP BY ALL
