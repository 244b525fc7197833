-- Finished games won, drawn and lost.
SELECT variant, grp, count(*) AS games, count_if(won) AS won, count_if(drew) AS drew,
    count_if(NOT won AND NOT drew) AS lost
FROM sides WHERE won IS NOT NULL
GROUP BY ALL
