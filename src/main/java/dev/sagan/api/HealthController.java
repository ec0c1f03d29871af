package dev.sagan.api;

import dev.sagan.access.Allow;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jooq.DSLContext;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Health")
class HealthController {
    private final DSLContext db;
    private final ApplicationAvailability availability;

    HealthController(DSLContext db, ApplicationAvailability availability) {
        this.db = db;
        this.availability = availability;
    }

    @Allow(Allow.Who.ANYONE)
    @GetMapping("/healthz")
    @Operation(summary = "200 when the server is ready and its database answers, otherwise 503")
    @SecurityRequirements
    ResponseEntity<Ok> health() {
        boolean ready = availability.getReadinessState() == ReadinessState.ACCEPTING_TRAFFIC && databaseAnswers();
        return ResponseEntity.status(ready ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .contentType(MediaType.APPLICATION_JSON)
                .body(new Ok(ready));
    }

    private boolean databaseAnswers() {
        try {
            return db.selectOne().execute() == 1;
        } catch (org.springframework.dao.DataAccessException | org.jooq.exception.DataAccessException e) {
            return false;
        }
    }
}
