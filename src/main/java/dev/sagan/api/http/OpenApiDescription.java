package dev.sagan.api.http;

import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;

/** Adds to the generated description what the filters and the error handler do for every route. */
@Component
class OpenApiDescription implements OpenApiCustomizer, SmartInitializingSingleton {
    private static final String SCHEME = "bearer";

    /** The converter that is added last is asked first, so this waits until springdoc has added its own. */
    @Override
    public void afterSingletonsInstantiated() {
        ModelConverters.getInstance(true).addConverter(new PlainSchemas());
    }

    @Override
    public void customise(OpenAPI api) {
        api.info(new Info()
                .title("Sagan")
                .version("1")
                .description("Takes a research idea to a result that can be trusted."));
        api.schemaRequirement(
                SCHEME, new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme(SCHEME));
        api.addSecurityItem(new SecurityRequirement().addList(SCHEME));
        ModelConverters.getInstance(true).readAll(ErrorBody.class).forEach(api::schema);
        var errorBody = new io.swagger.v3.oas.models.media.MediaType()
                .schema(new Schema<>().$ref(ErrorBody.class.getSimpleName()));
        var refusal = new ApiResponse()
                .description("Refused")
                .content(new Content().addMediaType("application/json", errorBody));
        for (PathItem path : api.getPaths().values()) {
            path.readOperationsMap().forEach((method, operation) -> {
                operation.getResponses().addApiResponse("4XX", refusal);
                if (method != PathItem.HttpMethod.GET) {
                    operation.addParametersItem(
                            new HeaderParameter().name(IdempotentWrites.HEADER).schema(new StringSchema()));
                }
            });
        }
    }
}
