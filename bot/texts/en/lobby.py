class Lobby:
    free_seat = "free"
    join_free_side = "Join"
    leave = "🚪 Leave"
    close = "✖️ Close"
    duel = "Two players"
    pairs = "Four players"
    remove_computers = "Remove the computer players"
    open_one = "🃏 Open a table"
    bad_format = "Try /play 5: any of 1 to 15 wins, or 100 to 5000 points. Add “duel” for two."
    full = "Sorry, that table is full."
    gone = "That table is closed."
    none_open = "No table has a free seat."
    none_here = "There is no table here."
    seated = "You're in. Your cards will arrive in private."
    seated_opposite = "That side was full, so you're on the other one."
    already_seated = "You already have a seat at this table."
    seated_elsewhere = "You already have a seat at a table in this group."
    already_playing = "You already have a game going: here it is. /leave ends it."
    sit_first = "Take a seat first."
    too_many_for_duel = "A duel needs at most one player on each side."
    not_seated = "You have no seat there."
    no_tables = "You aren't at any table. /play starts a game."
    left = "You have left the table."
    closed = "The table is closed."
    only_opener = "Only whoever opened the table, or an admin, can close it."
    which_to_close = "Which table shall I close?"
    which_to_leave = "Which one do you want to leave?"
    rematch_for_players = "A rematch is for that table's players. /play opens a new one."
    rematch_in_group = "That match was a while ago. Ask for the rematch in the group."
    pick_game = "🤖 Against the computer: pick a level to start."

    def join_with(self, name: str) -> str:
        return f"Join {name}"

    def waiting_for(self, free: int) -> str:
        return "Waiting for one more player." if free == 1 else f"Waiting for {free} more players."

    def you_are_seated(self, title: str) -> str:
        return f"🪑 You have a seat in {title}. Your cards will arrive here."

    def too_many_tables(self, most: int) -> str:
        return f"You are at {most} tables already, which is the limit. /leave frees one."

    def group_is_full(self, most: int) -> str:
        return f"This group has {most} tables already, which is the limit."

    def confirm_close(self, table: str) -> str:
        return f"{table} is in play. Close it for everyone?"
