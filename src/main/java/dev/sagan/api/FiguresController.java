package dev.sagan.api;

import dev.sagan.api.PublishingJson.FigureView;
import dev.sagan.api.PublishingJson.NewFigure;
import dev.sagan.api.PublishingJson.UploadedFigure;
import dev.sagan.api.http.InputErrors;
import dev.sagan.platform.Refusal;
import dev.sagan.results.FigureImage;
import dev.sagan.results.FigureImages;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import org.apache.commons.lang3.StringUtils;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/figures")
@Tag(name = "Results")
class FiguresController {
    /** An SVG that is opened by itself runs nothing, loads nothing, and is not of this site. */
    private static final String INERT =
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox";

    private final FigureImages images;

    FiguresController(FigureImages images) {
        this.images = images;
    }

    @PostMapping
    @Operation(summary = "Store a PNG, JPEG or SVG image, and get the placeholder that shows it in a write-up")
    UploadedFigure uploadFigure(@Valid @RequestBody NewFigure request) throws IOException {
        byte[] content;
        try {
            content = Base64.getDecoder().decode(StringUtils.deleteWhitespace(request.content()));
        } catch (IllegalArgumentException e) {
            throw InputErrors.field("content", "must be the file's bytes in base 64");
        }
        return new UploadedFigure(FigureView.of(images.store(request.name(), new ByteArrayInputStream(content))));
    }

    @GetMapping("/{sha256}")
    @Operation(summary = "An image that a write-up can show")
    ResponseEntity<byte[]> getFigureImage(@PathVariable String sha256) {
        FigureImage image =
                images.find(sha256).orElseThrow(() -> Refusal.notFound("There is no image " + sha256 + "."));
        return ResponseEntity.ok()
                .contentType(MediaType.valueOf(image.format().mediaType()))
                .cacheControl(CacheControl.maxAge(Duration.ofDays(1)).cachePrivate())
                .header("Content-Security-Policy", INERT)
                .body(images.content(image));
    }
}
