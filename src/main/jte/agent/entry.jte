@import dev.sagan.agents.AgentRunEvent
@import dev.sagan.agents.NewRunEvent
@import dev.sagan.web.agent.AgentRunPage
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Prose
@param AgentRunEvent event
@if(event.eventType().equals(NewRunEvent.ASSISTANT_TEXT))
  <div class="prose">${Prose.of(AgentRunPage.text(event))}</div>
@elseif(event.eventType().equals(NewRunEvent.TOOL_CALL))
  <details class="fold tool">
    <summary><code>${AgentRunPage.firstLine(event)}</code></summary>
    <pre class="log" tabindex="0">${AgentRunPage.input(event)}</pre>
  </details>
@elseif(event.eventType().equals(NewRunEvent.TOOL_RESULT))
  <details class="fold tool reply">
    <summary>
      @if(AgentRunPage.isError(event))<b>Error</b>@endif
      <code>${AgentRunPage.firstLine(event)}</code>
    </summary>
    <pre class="log" tabindex="0">${AgentRunPage.text(event)}</pre>
  </details>
@else
  <small class="aside">
    @template.part.time(event.createdAt(), "short")
    <span class="lines">${AgentRunPage.text(event).isBlank() ? Formats.words(event.eventType()) : AgentRunPage.text(event)}</span>
  </small>
@endif
