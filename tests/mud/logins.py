"""Logins in the manner of many lineages: each screen, and what must be typed at it."""

from agent.games.mud.telnet.link import UNENDED
from tests.mud.diku import Diku
from tests.mud.rig import PASSWORD

HANGS_UP = None
MENU = (
    "0) Exit from the MUD.\n1) Enter the game.\n4) Change password.\n5) Delete this character.\n\n Make your choice: "
)
CIRCLE = [
    ("Your name: a legend!\nBy what name do you wish to be known? ", "Ada"),
    ("Did I get that right, Ada (Y/N)? ", "y"),
    ("New character.\nGive me a password for Ada: ", PASSWORD),
    ("Please retype password: ", PASSWORD),
    ("What is your sex (M/F)? ", "m"),
    ("Select a class:\n  [C]leric\n  [W]arrior\n  [M]agic-user\n\nClass: ", "W"),
    ("Welcome\n\n\nto\nour\nfair\nworld. Cheats will be told: you are banned.\n*** PRESS RETURN: ", ""),
    (MENU, "1"),
]
ROM = [
    ("Do you want ANSI? (Y/n) ", "y"),
    ("By what name do you wish to be known?\nName: ", "Ada"),
    *CIRCLE[1:4],
    ("The following races are available:\n  human elf dwarf\nWhat is your race (help for more information)? ", "human"),
    CIRCLE[4],
    ("Select a class [mage cleric thief warrior]: ", "warrior"),
    ("You may be good, neutral, or evil.\nWhich alignment (G/N/E)? ", "n"),
    ("Do you wish to customize this character?\nCustomize (Y/N)? ", "n"),
    ("Please pick a weapon from the following choices:\nmace sword\nYour choice? ", "sword"),
    (
        "* You must know the rules\n* Use the delete command to erase unwanted characters\n[Hit Return to continue]\n",
        "",
    ),
]
SMAUG = [
    ("Enter your character's name, or type new: ", "Ada"),
    ("No such player exists.\nPlease check your spelling, or type new to start a new player.\n\nName: ", "new"),
    ("Please choose a name for your character: ", "Ada"),
    *CIRCLE[1:4],
    ("Would you like RIP, ANSI or no graphic/color support, (R/A/N)? ", "a"),
    ("Select a race [Human Elf]: ", "human"),
    ("Are you sure you want this race? ", "y"),
    ("Select a class [Mag Cle Thi War]: ", "war"),
    ("Where were you born?\n 1) Quit\n 2) The Coast\n 3) The Hills\nChoose: ", "2"),
    ("1) Play the game\n2) Delete\nChoice> ", "1"),
    ("<Press RETURN> ", ""),
    ("Str 12 Dex 9\nKeep these stats? (y/n) ", "y"),
]
LP = [
    ("Lars says: Let's get a body for your character ...\nWhat is your name: What is your name: ", "Ada"),
    ("New character.\nPassword: ", PASSWORD),
    ("Password: (again) ", PASSWORD),
    ("Please enter your email address (or 'none'): ", "none"),
    ("Are you, male, female or other: ", "male"),
]
LATER_LP = [
    ("What name would you like? ", "Ada"),
    ("Do you truly wish to be known as Ada? (y/n) ", "y"),
    ("Do you read with a screen reader? (y/n) ", "n"),
    ("Create a password of at least 5 letters: ", PASSWORD),
    ("Once more, to confirm the password: ", PASSWORD),
    ("Enter a display name (default: Ada): ", ""),
    ("Choose a gender (male, female, or none): ", "male"),
    ("Your real name, if you like: ", ""),
    ("Commands:\nlist - shows the races\npick RACE - takes one\nRaces: dwarf, human, orc\nRace: ", "pick human"),
    ("News of today\nOne\nTwo\nThree\nFour\n--More-- (40%) ", ""),
    ("Older news\nFive\nSix\nSeven\nEight\n--More-- (80%) ", ""),
    ("Press <return> to continue: ", ""),
]
LETTERS = "Q - Quit\nD - Delete your character\nN - New character\nG - Guest\nOr, enter your character's name\n"
LETTER_MENU = [
    (LETTERS + "Your choice: ", "Ada"),
    ("That character does not exist.\n" + LETTERS + "Your choice: ", "N"),
    ("Enter the name that you want: ", "Ada"),
    ("You have picked the name 'Ada'. Is this correct? [y/n] ", "y"),
    ("Enter a password: ", PASSWORD),
    ("Again: ", PASSWORD),
    ("Should your character be male or female? ", "male"),
]
TINY_BANNER = 'Use "create <name> <password>" for a new character.\nUse "connect <name> <password>" to play.\n-----\n'
TINY = [
    (TINY_BANNER, f"connect Ada {PASSWORD}"),
    ("Either there is no such player, or they have a different password.\n", HANGS_UP),
    (TINY_BANNER, f"create Ada {PASSWORD}"),
]
ACCOUNT_MENU = "| [1] Change Password\n| [2] Create New Character\n{}| [8] Delete This Account\n| [9] Quit\n|\n`-> "
ACCOUNTS = [
    ("Greetings. What is your name? ", "Ada"),
    ("Do you want the account's username to be Ada? [y/n] ", "y"),
    ("Your password must be at least 8 characters.\nEnter the account's password: ", PASSWORD),
    ("Confirm your password: ", PASSWORD),
    ("E-mail (optional): ", ""),
    ("Re-enter: ", ""),
    (ACCOUNT_MENU.format(""), "2"),
    ("What will you name your character? ", "Ada"),
    ("Ada doesn't exist, shall I create it? [y/n] ", "y"),
    (
        "Pick a class\n-----\n[mage] - Mage\n   Frail, and of an old race.\n[warrior] - Warrior\n   Sturdy.\n> ",
        "warrior",
    ),
    (ACCOUNT_MENU.format("| Log in as:\n| [3] Bob\n| [4] Ada\n| [5] Delete Ada\n"), "4"),
]
USER_OR_NEW = "Your username? (type new for a new character) "
WAITING_ROOM = [
    (USER_OR_NEW, "Ada"),
    ("password: ", PASSWORD),
    ("Begone.\n", HANGS_UP),
    (USER_OR_NEW, "new"),
    ("Your login name cannot be the name of a character.\nChoose your username: ", "Adaacct"),
    ("Choose your password: ", PASSWORD),
    ("Repeat your password: ", PASSWORD),
    ("Create a login named Adaacct? [y/n]: ", "y"),
    ("Hello!\n[dawn HP:10/10]:", "look"),
    ("The Mist\nAll is grey.\nType start to begin playing.\nExits: float\n[dawn HP:10/10]:", "start"),
    (" 1. elf    - Tall.\n 2. human  - Plain.\nFor more, type help {number}\n.: Which race are you? ", "2"),
    (".: What will your character be known as? ", "Ada"),
    (".: Choose the name Ada? [yes/no] ", "yes"),
]
FRONT_MENU = "1. Log in\n2. Register\n3. Who is on\n4. Quit\n> "
REGISTERING = [
    (FRONT_MENU, "1"),
    ("Account: ", "Ada"),
    ("No such account.\n" + FRONT_MENU, "2"),
    ("Account name: ", "Ada"),
    ("Password: ", PASSWORD),
    ("Your account is ready.\n" + FRONT_MENU, "1"),
    ("Account: ", "Ada"),
    ("Password: ", PASSWORD),
    ("L)ist characters  N)ew character  Q)uit\nCommand: ", "N"),
    ("Character name: ", "Ada"),
    ("Choose a people from this list (?):\n[Dwarf, Half Elf, Human]\n: ", "Human"),
    ("Race: Human\nA human lives 70 years, and rules the plains.\nIs Human correct (Y/n)? ", "y"),
    ("Please answer yes or no: ", "yes"),
    ("Choose a class:\n[Scout, Bard, or Thief]\n: ", "Scout"),
    ("Name a stat to raise, or R for a random roll.\n: ", "R"),
    ("Where do you hail from?\n  * Rill\n  * Oakham\n> ", "Rill"),
    ("Do you follow the sun or the moon?\nSelect one: sun, moon\n: ", "sun"),
]
NO_PROMPTS = [
    ("Welcome!\nWhat is your username?\nIf you have none, type 'new' to make one.\n", "Ada"),
    ("That user was not found.\nWhat is your username?\n", HANGS_UP),
    ("Welcome!\nWhat is your username?\nIf you have none, type 'new' to make one.\n", "new"),
    ("Please enter a name\nType 'exit' to stop at any time.\n", "Ada"),
    ("Now choose a password\n", PASSWORD),
    ("Done. Now log in.\nWhat is your username?\nType 'new' to make a character.", "Ada"),
    ("What is your password?", PASSWORD),
]
ARE_YOU_NEW = [
    ("Are you a new player? (yes/no) ", "no"),
    ("login> ", "Ada"),
    ("There is no player by that name.\nAre you a new player? (yes/no) ", "yes"),
    ("name> ", "Ada"),
    ("password> ", PASSWORD),
    ("Describe yourself. End with a '.' on a line of its own.\n] ", "."),
    ("1) Strength\n2) Done\nChoice: ", "2"),
    ("Spend your point first.\n1) Strength\n2) Done\nChoice: ", "1"),
    ("1) Strength\n2) Done\nChoice: ", "2"),
]
ID_OR_ENTER = "Type your account ID, or just press enter to create an account, or type QUIT\nto go away."
NEW_ID = "Choose the text for your new account ID or just press enter to cancel."
WRAPPED = [
    (ID_OR_ENTER, "Ada"),
    ("Enter the password for that ID or just press enter to cancel.", PASSWORD),
    ("The ID or password is incorrect.\n" + ID_OR_ENTER, HANGS_UP),
    (ID_OR_ENTER, ""),
    (NEW_ID, "Ada"),
    ("That is too short.\n" + NEW_ID, "Adaquestling"),
    ("Enter a password for the new account ID or just press enter to cancel.", PASSWORD),
    ("Enter a name for your character or just press enter to cancel.", "Ada"),
]
NEW = {
    "wrapped": WRAPPED,
    "circle": CIRCLE,
    "rom": ROM,
    "smaug": SMAUG,
    "lp": LP,
    "later lp": LATER_LP,
    "letter menu": LETTER_MENU,
    "tiny": TINY,
    "accounts": ACCOUNTS,
    "waiting room": WAITING_ROOM,
    "registering": REGISTERING,
    "no prompts": NO_PROMPTS,
    "are you new": ARE_YOU_NEW,
}
KNOWN = [("Name: ", "Ada"), ("Password: ", PASSWORD)]
RETURNING = {
    "takeover": [*KNOWN, ("That character is already playing.\nDo you wish to connect anyway (Y/N)?", "y")],
    "account": [*KNOWN, ("There were 2 bad password attempts.\n" + ACCOUNTS[-1][0], "4")],
    "news": [*KNOWN, ("New players\n1. Be kind\n2. Choose a race wisely\nPress any key", ""), ("[MORE]", "")],
    "tiny": TINY[:1],
}


class Doorman(Diku):
    """Shows its screens in turn, and then is the small Diku."""

    def __init__(self, screens):
        super().__init__()
        self.screens, self.answers = list(screens), []

    def greet(self):
        if not self.screens:
            self.stage = "playing"
            return self.look()
        *lines, last = self.screens[0][0].split("\n")
        self.out += [*lines, *([UNENDED + last] if last else [])]
        self.hangs_up_at = None
        return None

    def tick(self, now):
        if self.screens and self.screens[0][1] is HANGS_UP:
            self.hangs_up_at = self.hangs_up_at or now + (5 if "?" in self.screens[0][0] else 1)
            if now > self.hangs_up_at:
                self.out.append(None)

    def hang_up(self):
        if self.screens and self.screens[0][1] is HANGS_UP:
            self.screens.pop(0)

    def hear(self, line):
        if not self.screens:
            return super().hear(line)
        self.answers.append(line)
        self.out.append(self.screens.pop(0)[0].rpartition("\n")[2])
        return self.greet()
