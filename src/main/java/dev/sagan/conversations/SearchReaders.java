package dev.sagan.conversations;

import dev.sagan.access.Caller;
import dev.sagan.access.Memberships;
import dev.sagan.access.Permissions;
import dev.sagan.search.Document;
import dev.sagan.search.Passage;
import dev.sagan.search.Reader;
import dev.sagan.sharing.GuestView;
import dev.sagan.sharing.GuestViews;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Tells the search who is asking. A guest searches the very texts that their pages show. */
@Service
public class SearchReaders {
    private final Memberships memberships;
    private final Permissions permissions;
    private final GuestViews views;
    private final ReadersTexts texts;

    SearchReaders(Memberships memberships, Permissions permissions, GuestViews views, ReadersTexts texts) {
        this.memberships = memberships;
        this.permissions = permissions;
        this.views = views;
        this.texts = texts;
    }

    public Reader of(Caller caller) {
        if (caller.isOwner()) {
            return Reader.OWNER;
        }
        Set<UUID> granted = memberships.of(caller.userId()).stream()
                .map(held -> held.entity().id())
                .collect(Collectors.toSet());
        return new Reader.Guest(
                granted,
                entity -> Optional.of(entity)
                        .filter(any -> GuestViews.KINDS.contains(entity.kind()) && permissions.mayRead(caller, entity))
                        .map(readable -> document(caller, views.of(readable))));
    }

    private Document document(Caller guest, GuestView view) {
        Document.Builder document = Document.of(view.entity().id(), view.title(), view.href(), view.updatedAt())
                .status(view.standing().toLowerCase(Locale.ROOT).replace(' ', '_'));
        view.parts().forEach(part -> document.summary(part.heading(), part.asShown()));
        texts.threads(guest, view.entity()).stream()
                .flatMap(thread -> thread.comments().stream())
                .forEach(comment ->
                        document.passage(Passage.Weight.REMARK, "Comment", "comment-" + comment.id(), comment.body()));
        return document.build();
    }
}
