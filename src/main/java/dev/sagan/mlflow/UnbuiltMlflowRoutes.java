package dev.sagan.mlflow;

import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@Hidden
@RestController
class UnbuiltMlflowRoutes {
    @RequestMapping({Wire.TRACKING + "/**", "/api/3.0/mlflow/**", Wire.ANY_ARTIFACT_ROUTE})
    ResponseEntity<MlflowErrors.Failure> refuse(HttpServletRequest request) {
        return MlflowErrors.Code.ENDPOINT_NOT_FOUND.reply(
                "Sagan does not have " + request.getMethod() + " " + request.getRequestURI()
                        + ". Of MLflow it has experiments, runs, params, tags, metrics, artifacts and logged models,"
                        + " and no model registry or tracing.");
    }
}
