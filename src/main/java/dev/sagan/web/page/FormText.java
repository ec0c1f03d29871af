package dev.sagan.web.page;

import dev.sagan.platform.Texts;
import java.beans.PropertyEditorSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.InitBinder;

/** A form's text reaches a controller with plain line feeds, where browsers send CRLF, and empty if it was left out. */
@ControllerAdvice(basePackages = "dev.sagan.web")
public class FormText {
    public static String normalised(String text) {
        return Texts.storable(text).replace("\r\n", "\n");
    }

    @InitBinder
    void normaliseText(WebDataBinder binder) {
        binder.registerCustomEditor(String.class, new PropertyEditorSupport() {
            @Override
            public void setAsText(String text) {
                setValue(text);
            }

            @Override
            public void setValue(@Nullable Object value) {
                super.setValue(value == null ? "" : normalised(value.toString()));
            }
        });
    }
}
