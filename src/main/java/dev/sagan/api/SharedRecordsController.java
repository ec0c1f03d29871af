package dev.sagan.api;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.access.Permissions;
import dev.sagan.api.SharingJson.SharedDetail;
import dev.sagan.api.SharingJson.SharedList;
import dev.sagan.api.SharingJson.SharedRecord;
import dev.sagan.platform.Coded;
import dev.sagan.sharing.GuestView;
import dev.sagan.sharing.GuestViews;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/shared")
@Tag(name = "People")
class SharedRecordsController {
    private static final int USUAL_LIMIT = 50;

    private final GuestViews views;
    private final Permissions permissions;

    SharedRecordsController(GuestViews views, Permissions permissions) {
        this.views = views;
        this.permissions = permissions;
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping
    @Operation(summary = "List what was granted or sent to the caller, newest first")
    SharedList listShared(@AuthenticationPrincipal Caller caller, @Valid @ParameterObject Page page) {
        return new SharedList(views.sharedWith(caller, page.limitOr(USUAL_LIMIT), page.start()).stream()
                .map(SharedRecord::of)
                .toList());
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping("/{kind}/{id}")
    @Operation(summary = "A project or record, as a guest sees it")
    SharedDetail getShared(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String kind,
            @PathVariable UUID id,
            @Valid @ParameterObject Page page) {
        Entity entity = new Entity(Coded.parse(EntityKind.class, kind), id);
        permissions.requireRead(caller, entity);
        GuestView view = views.of(entity);
        return new SharedDetail(
                SharedRecord.of(view),
                view.markdown(),
                permissions.mayComment(caller, entity),
                views.of(permissions.readableWithin(caller, entity, page.limitOr(USUAL_LIMIT), page.start())).stream()
                        .map(SharedRecord::of)
                        .toList());
    }
}
