"""The layer of what players are to each other."""

from gamed.accounts.renaming import Renaming
from gamed.lobby.lobby import Lobby
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.rooms import RoomSide
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.social.blocks import Blocks
from gamed.social.channels import Channels
from gamed.social.chat import Chat
from gamed.social.chat_record import ChatRecord
from gamed.social.friend_lists import FriendLists
from gamed.social.friends import Friendships
from gamed.social.inherited_blocks import InheritedBlocks
from gamed.social.mail import Mail
from gamed.social.mailboxes import Mailboxes
from gamed.social.room_blocks import RoomBlocks
from gamed.social.search import Search
from gamed.social.speech import Speech
from gamed.social.strangers import Strangers


class SocialLayer:
    """Names as others see them, private messages, friends, chat and blocks."""

    def __init__(
        self,
        around: Surroundings,
        storage: StorageLayer,
        people: PeopleLayer,
        rooms: RoomSide,
        lobby: Lobby,
    ) -> None:
        clock, wall, limits, database = around.clock, around.wall, around.limits, around.database
        writes, check_growth = storage.writes, storage.health.check_growth
        players, lookup, mutes = people.players, people.lookup, people.mutes
        presence = lobby.presence

        self.renaming = Renaming(wall, limits, database, people.names, players, rooms.index)
        self.renaming.checks += [
            lambda player: mutes.check(player.id),
            lambda _: storage.space.check(),
        ]

        speech = Speech(clock, limits, around.settings.check_words, people.raid, mutes.check)
        lobby.request_rules.text_checks.append(speech.admit)
        strangers = Strangers(clock, limits, players)
        self.mailboxes = mailboxes = Mailboxes(wall, limits, database, writes, players, presence)
        mail = Mail(clock, limits, lookup, speech, strangers, mailboxes, check_growth)
        lists = FriendLists(clock, database, players, presence, rooms.index, people.bans)
        friendships = Friendships(
            wall, limits, database, writes, lookup, strangers, lists, check_growth
        )

        self.search = Search(database, players, presence)

        self.record = ChatRecord(wall, limits, database, writes, players)
        self.chat = Chat(players, lobby.teams, speech, self.record, mail)
        self.channels = Channels(clock, limits, speech, self.record)
        presence.arrived += [self.record.player_arrived, self.chat.player_arrived]
        presence.departed.append(self.channels.player_departed)

        blocks = Blocks(limits, lookup, writes, storage.health.check_write)
        self.room_blocks = RoomBlocks(database, players.online, rooms.opener, rooms.index)
        blocks.added += [
            friendships.player_blocked,
            mailboxes.player_blocked,
            self.channels.player_blocked,
            lobby.player_blocked,
            self.room_blocks.block_added,
        ]
        people.logins.guest_made.append(InheritedBlocks(limits, database, players).guest_made)

        self.handlers = (
            self.renaming.handlers
            | mailboxes.handlers
            | mail.handlers
            | friendships.handlers
            | self.search.handlers
            | self.chat.handlers
            | self.channels.handlers
            | blocks.handlers
        )
