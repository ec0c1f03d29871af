package dev.sagan.api.http;

import dev.sagan.platform.Refusal;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Keeps the pages' "not found" out of the API. */
@Hidden
@RestController
class UnknownRoutes {
    @RequestMapping("/api/**")
    void refuse(HttpServletRequest request) {
        throw Refusal.notFound(request.getMethod() + " " + request.getRequestURI()
                + " is not supported by this version. /api/openapi.json lists the routes.");
    }
}
