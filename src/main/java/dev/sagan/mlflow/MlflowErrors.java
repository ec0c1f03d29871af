package dev.sagan.mlflow;

import dev.sagan.artifacts.NoRoom;
import dev.sagan.platform.Refusal;
import dev.sagan.tracking.RunGroups;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.util.DisconnectedClientHelper;

/** Turns whatever a route throws into MLflow's error body. Its client tries again after a 500 or a 503, and after none of the others. */
@RestControllerAdvice(basePackages = "dev.sagan.mlflow")
@Order(Ordered.HIGHEST_PRECEDENCE)
class MlflowErrors {
    private static final Logger LOG = LoggerFactory.getLogger(MlflowErrors.class);

    enum Code {
        INVALID_PARAMETER_VALUE(HttpStatus.BAD_REQUEST),
        RESOURCE_ALREADY_EXISTS(HttpStatus.BAD_REQUEST),
        BAD_REQUEST(HttpStatus.BAD_REQUEST),
        UNAUTHENTICATED(HttpStatus.UNAUTHORIZED),
        PERMISSION_DENIED(HttpStatus.FORBIDDEN),
        RESOURCE_DOES_NOT_EXIST(HttpStatus.NOT_FOUND),
        ENDPOINT_NOT_FOUND(HttpStatus.NOT_FOUND),
        INTERNAL_ERROR(HttpStatus.INTERNAL_SERVER_ERROR),
        NOT_IMPLEMENTED(HttpStatus.NOT_IMPLEMENTED),
        TEMPORARILY_UNAVAILABLE(HttpStatus.SERVICE_UNAVAILABLE),
        RESOURCE_EXHAUSTED(HttpStatus.INSUFFICIENT_STORAGE);

        private final HttpStatus status;

        Code(HttpStatus status) {
            this.status = status;
        }

        ResponseEntity<Failure> reply(String message) {
            return ResponseEntity.status(status)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(new Failure(this, message));
        }
    }

    @Wire.Message
    record Failure(Code errorCode, String message) {}

    @ExceptionHandler
    ResponseEntity<Failure> refused(Refusal refusal) {
        Code code = switch (refusal.kind()) {
            case INVALID -> Code.INVALID_PARAMETER_VALUE;
            case UNAUTHENTICATED -> Code.UNAUTHENTICATED;
            case FORBIDDEN -> Code.PERMISSION_DENIED;
            case TOO_OFTEN, UNAVAILABLE -> Code.TEMPORARILY_UNAVAILABLE;
            case NOT_FOUND -> Code.RESOURCE_DOES_NOT_EXIST;
            case CONFLICT ->
                refusal.code().equals(RunGroups.NAME_TAKEN) ? Code.RESOURCE_ALREADY_EXISTS : Code.BAD_REQUEST;
        };
        return code.reply(refusal.getMessage());
    }

    @ExceptionHandler
    ResponseEntity<Failure> missing(MissingServletRequestParameterException missing) {
        return refused(Wire.missing(missing.getParameterName()));
    }

    @ExceptionHandler
    ResponseEntity<Failure> mistyped(MethodArgumentTypeMismatchException mismatch) {
        return Code.INVALID_PARAMETER_VALUE.reply(
                "\"" + mismatch.getValue() + "\" is not a value of " + mismatch.getName() + ".");
    }

    @ExceptionHandler
    ResponseEntity<Failure> full(NoRoom noRoom) {
        return Code.RESOURCE_EXHAUSTED.reply("The artifact was not stored: " + noRoom.getMessage() + ".");
    }

    @ExceptionHandler
    @Nullable
    ResponseEntity<Failure> failed(Exception failure, HttpServletRequest request, HttpServletResponse response) {
        if (response.isCommitted() && DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            return null;
        }
        LOG.error("{} {} failed", request.getMethod(), request.getRequestURI(), failure);
        return Code.INTERNAL_ERROR.reply("Sagan failed. The cause is in logs/sagan.log, in the server's SAGAN_HOME.");
    }
}
