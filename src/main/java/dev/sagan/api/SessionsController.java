package dev.sagan.api;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.access.Sessions;
import dev.sagan.api.PeopleJson.SessionList;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/account/sessions")
@Tag(name = "Access")
class SessionsController {
    private final Sessions sessions;

    SessionsController(Sessions sessions) {
        this.sessions = sessions;
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping
    @Operation(summary = "List the caller's sessions, newest first")
    SessionList listSessions(@AuthenticationPrincipal Caller caller, @Valid @ParameterObject Page page) {
        return new SessionList(page.of(sessions.list(caller)));
    }

    @Allow(Allow.Who.SIGNED_IN)
    @DeleteMapping("/{id}")
    @Operation(summary = "End one of the caller's sessions, and its event streams")
    Ok revokeSession(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        sessions.revoke(caller, id);
        return Ok.DONE;
    }
}
