@param boolean proposals
@param int waiting
<nav class="tabs" aria-label="Beliefs">
  <a href="/beliefs" aria-current="${proposals ? null : "page"}">Beliefs</a>
  <a href="/insights" aria-current="${proposals ? "page" : null}">Proposed links@if(waiting > 0) <span class="muted">${waiting}</span>@endif</a>
</nav>
