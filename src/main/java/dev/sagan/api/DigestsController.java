package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.access.ShareLink;
import dev.sagan.api.JournalJson.DigestChange;
import dev.sagan.api.JournalJson.DigestList;
import dev.sagan.api.JournalJson.DigestReply;
import dev.sagan.api.SharingJson.LinkView;
import dev.sagan.api.http.SecretReply;
import dev.sagan.journal.Digests;
import dev.sagan.platform.database.Transactions;
import dev.sagan.sharing.Links;
import dev.sagan.sharing.Sharing;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/weekly-digests")
@Tag(name = "Journal")
class DigestsController {
    private final Transactions transactions;
    private final Digests digests;
    private final Sharing sharing;
    private final Links links;

    DigestsController(Transactions transactions, Digests digests, Sharing sharing, Links links) {
        this.sharing = sharing;
        this.links = links;
        this.transactions = transactions;
        this.digests = digests;
    }

    @GetMapping
    @Operation(summary = "List the weekly digests, newest week first")
    DigestList listDigests(@Valid @ParameterObject Page page) {
        return new DigestList(digests.latest(page.limitOr(50), page.start()));
    }

    @GetMapping("/{id}")
    @Operation(summary = "A weekly digest")
    DigestReply getDigest(@PathVariable UUID id) {
        return new DigestReply(true, digests.get(id));
    }

    @PatchMapping("/{id}")
    @Operation(summary = "Edit a digest, or mark it as sent. To edit one that others have needs the approve scope")
    DigestReply changeDigest(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @RequestBody DigestChange change) {
        transactions.run(() -> {
            if (change.bodyMd() != null) {
                digests.edit(caller, id, change.bodyMd(), change.baseRevision());
            }
            if (change.sentAt() != null) {
                digests.setSent(id, change.sentAt());
            }
        });
        return getDigest(id);
    }

    @PostMapping("/{id}/share")
    @Operation(summary = "The link to a digest, made if it has none. Needs the approve scope")
    @SecretReply
    LinkView shareDigest(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        return LinkView.of(sharing.link(caller, digests.get(id).entity()), links);
    }

    @DeleteMapping("/{id}/share")
    @Operation(summary = "Withdraw a digest's link")
    Ok unshareDigest(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        sharing.withdraw(caller, ShareLink.Kind.DIGEST, digests.get(id).id());
        return Ok.DONE;
    }
}
