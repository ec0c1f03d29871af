package dev.sagan.web.chat;

import dev.sagan.conversations.Chat;
import dev.sagan.discussion.Topic;
import dev.sagan.projects.Project;
import dev.sagan.web.page.Paged;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A new conversation, and the saved ones.
 *
 * @param here the record of the page that the owner came from
 */
public record ChatsPage(
        @Nullable Topic here, List<Project> projects, Paged<Chat> chats, boolean archived, String typed) {}
