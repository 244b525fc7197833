"""What the club's workbook says, in each of its languages.

Its headings must be ones that the readers know, so it is written whole for each language.
Excel shows at most 255 characters of a hint or a refusal.
"""

# The examples are tables, whose lines cannot be broken.
# ruff: noqa: E501

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class Field(Enum):
    DATE = auto()
    SIDE_1 = auto()
    SIDE_2 = auto()
    POINTS_1 = auto()
    POINTS_2 = auto()
    EVENT = auto()
    STAGE = auto()
    WINNER = auto()
    RETIRED = auto()
    WALKOVER = auto()
    RULES = auto()
    NOTE = auto()
    GAME = auto()
    ROUND = auto()
    SIDE = auto()
    CARDS = auto()
    COINS = auto()
    SETTEBELLO = auto()
    PRIMIERA = auto()
    SCOPE = auto()
    NAPOLA = auto()


class Label(NamedTuple):
    heading: str
    # Shown while a cell of the column is selected.
    hint: str


class HelpSection(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]
    # Each line stands in one cell, so that the reader cannot take the example for games.
    example: tuple[str, ...] = ()


class TemplateWording(NamedTuple):
    results_tab: str
    scoresheet_tab: str
    help_tab: str
    labels: Mapping[Field, Label]
    # To choose from.
    stages: tuple[str, ...]
    date_format: str
    not_a_date: str
    # With the placeholders `least` and `most`.
    not_a_number: str
    not_a_mark: str
    help: tuple[HelpSection, ...]


_ENGLISH = TemplateWording(
    results_tab="Results",
    scoresheet_tab="Scoresheet",
    help_tab="Help",
    labels={
        Field.DATE: Label("Date", "The day of the game, such as 2026-03-14."),
        Field.SIDE_1: Label("Side 1", "A player, or a pair written as Anna & Carla."),
        Field.SIDE_2: Label("Side 2", "The other player, or the other pair."),
        Field.POINTS_1: Label("Points 1", "The points of side 1 at the end of the game."),
        Field.POINTS_2: Label("Points 2", "The points of side 2 at the end of the game."),
        Field.EVENT: Label("Event", "The tournament or league. It may be left empty."),
        Field.RULES: Label(
            "Rules",
            "Choose from the list, or type your own, such as classic,target=16. "
            "A game without rules is classic, to 11.",
        ),
        Field.STAGE: Label("Stage", "In a tournament: a group, such as Group A, or a round."),
        Field.WINNER: Label("Winner", "Only if the points do not tell, or there are none."),
        Field.RETIRED: Label("Retired", "The side that gave up, or did not come. It loses."),
        Field.WALKOVER: Label("Walkover", "x if the game was awarded, and not played."),
        Field.NOTE: Label("Note", "Anything you like. It may be left empty."),
        Field.GAME: Label("Game", "A new number for each game, on its first row."),
        Field.ROUND: Label("Round", "1, 2, 3 and so on in each game, on the round's first row."),
        Field.SIDE: Label("Side", "A player, or a pair written as Anna & Carla, on every row."),
        Field.CARDS: Label("Cards", "x if this side took the most cards. Empty if level."),
        Field.COINS: Label("Coins", "x if this side took the most coins. Empty if level."),
        Field.SETTEBELLO: Label("Settebello", "x if this side took the 7 of coins."),
        Field.PRIMIERA: Label("Primiera", "x if this side won the primiera. Empty if level."),
        Field.SCOPE: Label("Scope", "How many scope this side made in the round."),
        Field.NAPOLA: Label(
            "Napola", "The napola's points. The rules must allow it: classic,napola=true."
        ),
    },
    stages=("Group A", "Group B", "Quarter-final", "Semi-final", "Third place", "Final"),
    date_format="yyyy-mm-dd",
    not_a_date="Type a date, such as 2026-03-14.",
    not_a_number="Type a whole number from {least} to {most}.",
    not_a_mark="Type x or 1, or leave the cell empty.",
    help=(
        HelpSection(
            "How to use this workbook",
            (
                "Write each game in one of the first two tabs, not in both, and leave their "
                "headings as they are. The names on this page are only examples, and are not read.",
                "Spell each player's name the same way every time. Join a pair with &, as in "
                "Anna & Carla.",
            ),
        ),
        HelpSection(
            "The Results tab: only the final score",
            ("Use a row for each game. The columns after the points may be left empty.",),
            (
                "Date       | Side 1       | Side 2        | Points 1 | Points 2 | Event",
                "2026-03-14 | Anna Example | Bruno Example | 11       | 7        | Example Cup",
            ),
        ),
        HelpSection(
            "In a tournament",
            (
                "Write each game's Stage, such as Group A or Final. A match of three games takes "
                "three rows. If a side gives up, name it under Retired. If it does not come, also "
                "put x under Walkover, and write the points that your rules award.",
            ),
        ),
        HelpSection(
            "The Scoresheet tab: each round, as on paper",
            (
                "Use a row for each side in each round. Put x (or 1) under each point that the "
                "side won; if the sides were level, mark neither. Under Scope write how many it "
                "made, and under Napola its points.",
                "Within a game, an empty Date, Game, Round or Rules cell repeats the one above. "
                "Write the Event on the first row of each game that belongs to one. "
                "scopa-logs adds up the points when it reads the file: here Anna wins 11 to 4.",
            ),
            (
                "Date       | Game | Round | Side          | Cards | Coins | Settebello | Primiera | Scope",
                "2026-03-21 | 1    | 1     | Anna Example  | x     | x     |            | x        | 2",
                "           |      |       | Bruno Example |       |       | x          |          | 1",
                "           |      | 2     | Anna Example  | x     |       | x          | x        | 3",
                "           |      |       | Bruno Example |       | x     |            |          | 1",
            ),
        ),
        HelpSection(
            "If you play by other rules",
            (
                "A game without rules is classic Scopa, to 11. Choose others from the list in the "
                "Rules column, and type any changes after a comma. The napola counts only with "
                "napola=true.",
            ),
            ("classic,target=16", "scientifico,target=21,napola=true"),
        ),
        HelpSection(
            "When you have saved the workbook",
            (
                "Run these commands, with the name of your file. The first points out mistakes, "
                "the second stores the games, and the third shows how the players stand.",
            ),
            (
                "scopa-logs validate club.xlsx",
                "scopa-logs load club.xlsx",
                "scopa-logs stats league",
            ),
        ),
    ),
)

_ITALIAN = TemplateWording(
    results_tab="Risultati",
    scoresheet_tab="Segnapunti",
    help_tab="Istruzioni",
    labels={
        Field.DATE: Label("Data", "Il giorno della partita, per esempio 14/03/2026."),
        Field.SIDE_1: Label("Squadra 1", "Un giocatore, o una coppia scritta così: Anna & Carla."),
        Field.SIDE_2: Label("Squadra 2", "L'altro giocatore, o l'altra coppia."),
        Field.POINTS_1: Label("Punti 1", "I punti della squadra 1 a fine partita."),
        Field.POINTS_2: Label("Punti 2", "I punti della squadra 2 a fine partita."),
        Field.EVENT: Label("Torneo", "Il torneo o il campionato. Può restare vuoto."),
        Field.RULES: Label(
            "Regole",
            "Scegli dall'elenco o scrivi le tue, per esempio classic,target=16. "
            "Senza regole vale la scopa classica, a 11.",
        ),
        Field.STAGE: Label("Fase", "In un torneo: un girone, come Girone A, o un turno."),
        Field.WINNER: Label("Vincitore", "Solo se i punti non lo dicono, o non ci sono."),
        Field.RETIRED: Label("Ritirato", "Chi ha abbandonato o non si è presentato. Perde."),
        Field.WALKOVER: Label("A tavolino", "x se la partita è stata assegnata senza giocarla."),
        Field.NOTE: Label("Nota", "Quello che vuoi. Può restare vuota."),
        Field.GAME: Label("Partita", "Un numero nuovo per ogni partita, sulla sua prima riga."),
        Field.ROUND: Label(
            "Smazzata", "1, 2, 3… in ogni partita, sulla prima riga della smazzata."
        ),
        Field.SIDE: Label("Squadra", "Un giocatore o una coppia (Anna & Carla), su ogni riga."),
        Field.CARDS: Label("Carte", "x se la squadra ha preso più carte. Vuota se pari."),
        Field.COINS: Label("Denari", "x se la squadra ha preso più denari. Vuota se pari."),
        Field.SETTEBELLO: Label("Settebello", "x se la squadra ha preso il 7 di denari."),
        Field.PRIMIERA: Label("Primiera", "x se la squadra ha fatto la primiera. Vuota se pari."),
        Field.SCOPE: Label("Scope", "Quante scope ha fatto la squadra nella smazzata."),
        Field.NAPOLA: Label(
            "Napola", "I punti della napola. Le regole devono prevederla: classic,napola=true."
        ),
    },
    stages=("Girone A", "Girone B", "Quarti", "Semifinale", "Finale 3° posto", "Finale"),
    date_format="dd/mm/yyyy",
    not_a_date="Scrivi una data, per esempio 14/03/2026.",
    not_a_number="Scrivi un numero intero da {least} a {most}.",
    not_a_mark="Scrivi x oppure 1, o lascia la cella vuota.",
    help=(
        HelpSection(
            "Come si usa questo file",
            (
                "Scrivi ogni partita in uno dei primi due fogli, non in entrambi, e lascia le "
                "intestazioni come sono. I nomi di questa pagina sono solo esempi e non vengono "
                "letti.",
                "Scrivi il nome di ogni giocatore sempre allo stesso modo. Unisci i nomi di una "
                "coppia con &, così: Anna & Carla.",
            ),
        ),
        HelpSection(
            "Il foglio Risultati: solo il punteggio finale",
            ("Usa una riga per partita. Le colonne dopo i punti possono restare vuote.",),
            (
                "Data       | Squadra 1    | Squadra 2     | Punti 1 | Punti 2 | Torneo",
                "14/03/2026 | Anna Esempio | Bruno Esempio | 11      | 7       | Coppa Esempio",
            ),
        ),
        HelpSection(
            "In un torneo",
            (
                "Scrivi la Fase di ogni partita, come Girone A o Finale. Un incontro di tre partite "
                "occupa tre righe. Se una squadra abbandona, scrivila sotto Ritirato. Se non si "
                "presenta, metti anche una x sotto A tavolino, e i punti previsti dal regolamento.",
            ),
        ),
        HelpSection(
            "Il foglio Segnapunti: ogni smazzata, come sulla carta",
            (
                "Usa una riga per ogni squadra in ogni smazzata. Metti una x (o 1) sotto ogni "
                "punto che la squadra ha fatto; in caso di parità non segnare nessuno. Sotto Scope "
                "scrivi quante ne ha fatte, e sotto Napola i suoi punti.",
                "Nella stessa partita, una cella vuota sotto Data, Partita, Smazzata o Regole "
                "ripete quella sopra. Scrivi il Torneo sulla prima riga di ogni partita che ne fa "
                "parte. I totali li calcola il programma: qui Anna vince 11 a 4.",
            ),
            (
                "Data       | Partita | Smazzata | Squadra       | Carte | Denari | Settebello | Primiera | Scope",
                "21/03/2026 | 1       | 1        | Anna Esempio  | x     | x      |            | x        | 2",
                "           |         |          | Bruno Esempio |       |        | x          |          | 1",
                "           |         | 2        | Anna Esempio  | x     |        | x          | x        | 3",
                "           |         |          | Bruno Esempio |       | x      |            |          | 1",
            ),
        ),
        HelpSection(
            "Se giocate con altre regole",
            (
                "Senza regole vale la scopa classica, a 11. Scegline altre dall'elenco della "
                "colonna Regole e scrivi le varianti dopo una virgola: target è il punteggio da "
                "raggiungere. La napola conta solo con napola=true.",
            ),
            ("classic,target=16", "scientifico,target=21,napola=true"),
        ),
        HelpSection(
            "Dopo aver salvato il file",
            (
                "Esegui questi comandi, con il nome del tuo file. Il primo segnala gli errori, il "
                "secondo archivia le partite e il terzo mostra la classifica.",
            ),
            (
                "scopa-logs validate club.xlsx",
                "scopa-logs load club.xlsx",
                "scopa-logs stats league",
            ),
        ),
    ),
)

WORDINGS = {"en": _ENGLISH, "it": _ITALIAN}
