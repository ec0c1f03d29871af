package dev.sagan.api;

import dev.sagan.artifacts.StoreKeeper;
import dev.sagan.artifacts.StoreStatus;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Jobs and outputs")
class StoreController {
    private final StoreKeeper store;

    StoreController(StoreKeeper store) {
        this.store = store;
    }

    @PostMapping("/api/store/check")
    @Operation(summary = "Say where files are kept, and try that place")
    StoreStatus checkStore() throws IOException {
        return store.check();
    }
}
