-- Breaches of the rules, by their code.
SELECT variant, grp, code, count(*) AS breaches
FROM _problems JOIN chosen USING (game_key, seat)
GROUP BY ALL
