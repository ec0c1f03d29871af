package dev.sagan.api.http;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.util.DisconnectedClientHelper;

/** Turns whatever a route throws into an {@link ErrorBody}. */
@RestControllerAdvice(basePackages = "dev.sagan.api")
@Order(Ordered.HIGHEST_PRECEDENCE)
class ApiErrors {
    private static final Logger LOG = LoggerFactory.getLogger(ApiErrors.class);

    @ExceptionHandler
    ResponseEntity<ErrorBody> refused(Refusal refusal) {
        HttpStatus status = switch (refusal.kind()) {
            case INVALID -> HttpStatus.BAD_REQUEST;
            case FORBIDDEN -> HttpStatus.FORBIDDEN;
            case NOT_FOUND -> HttpStatus.NOT_FOUND;
            case CONFLICT -> HttpStatus.CONFLICT;
        };
        ErrorBody body = refusal.code().equals(InputErrors.INVALID_INPUT)
                ? ErrorBody.ofInput(refusal.code(), refusal.getMessage())
                : new ErrorBody(refusal.code(), refusal.getMessage());
        return body.reply(status);
    }

    @ExceptionHandler
    ResponseEntity<ErrorBody> invalid(MethodArgumentNotValidException invalid) {
        return InputErrors.of(invalid).reply(HttpStatus.BAD_REQUEST);
    }

    @ExceptionHandler
    ResponseEntity<ErrorBody> unreadable(HttpMessageNotReadableException unreadable) {
        return InputErrors.of(unreadable).reply(HttpStatus.BAD_REQUEST);
    }

    @ExceptionHandler
    ResponseEntity<ErrorBody> mistyped(MethodArgumentTypeMismatchException mismatch) {
        if (mismatch.getParameter().hasParameterAnnotation(PathVariable.class)) {
            return refused(Refusal.notFound("\"" + mismatch.getValue() + "\" is not the id of a record."));
        }
        List<String> problem = List.of("must be " + InputErrors.expected(mismatch.getRequiredType()));
        return ErrorBody.ofFields(InputErrors.INVALID_QUERY, Map.of(mismatch.getName(), problem))
                .reply(HttpStatus.BAD_REQUEST);
    }

    @ExceptionHandler
    @Nullable
    ResponseEntity<ErrorBody> failed(Exception failure, HttpServletRequest request, HttpServletResponse response) {
        if (response.isCommitted() && DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            return null;
        }
        if (failure instanceof ErrorResponse known && known.getStatusCode().is4xxClientError()) {
            String message =
                    requireNonNullElse(known.getBody().getDetail(), "The request is not one that this route takes.");
            return new ErrorBody("invalid_request", message).reply(known.getStatusCode());
        }
        LOG.error("{} {} failed", request.getMethod(), request.getRequestURI(), failure);
        return new ErrorBody(
                        "internal_error", "Sagan failed. The cause is in logs/sagan.log, in the server's SAGAN_HOME.")
                .reply(HttpStatus.INTERNAL_SERVER_ERROR);
    }
}
