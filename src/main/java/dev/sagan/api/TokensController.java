package dev.sagan.api;

import dev.sagan.access.ApiTokens;
import dev.sagan.access.Caller;
import dev.sagan.api.AccessJson.CreatedToken;
import dev.sagan.api.AccessJson.NewToken;
import dev.sagan.api.AccessJson.Scope;
import dev.sagan.api.AccessJson.Token;
import dev.sagan.api.AccessJson.TokenList;
import dev.sagan.api.AccessJson.TokenWithText;
import dev.sagan.api.http.SecretReply;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/account/api-tokens")
@Tag(name = "Access")
class TokensController {
    private final ApiTokens tokens;

    TokensController(ApiTokens tokens) {
        this.tokens = tokens;
    }

    @GetMapping
    @Operation(summary = "List API tokens, newest first")
    TokenList listTokens(@AuthenticationPrincipal Caller caller, @Valid @ParameterObject Page page) {
        return new TokenList(
                page.of(tokens.list(caller)).stream().map(Token::of).toList());
    }

    @PostMapping
    @Operation(summary = "Make an API token, whose text is shown this once. Needs the approve scope")
    @SecretReply
    CreatedToken createToken(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewToken token) {
        boolean mayApprove = token.scopes() != null && token.scopes().contains(Scope.APPROVE);
        return new CreatedToken(TokenWithText.of(tokens.create(caller, token.name(), mayApprove, token.expiresAt())));
    }

    @DeleteMapping("/{id}")
    @Operation(summary = "Revoke an API token. Needs the approve scope, unless a token revokes itself")
    Ok revokeToken(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        tokens.revoke(caller, id);
        return Ok.DONE;
    }
}
