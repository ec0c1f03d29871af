@import dev.sagan.web.page.Icon
@param Icon icon
<svg class="icon" aria-hidden="true"><use href="${icon.href()}"></use></svg>
