@import dev.sagan.web.knowledge.GraphDrawing
@param GraphDrawing drawing
@param String layout
@param String label
<svg class="${layout}" viewBox="0 0 ${drawing.width()} ${drawing.height()}" width="${drawing.width()}" role="group" aria-label="${label}">
  <g aria-hidden="true">
    @for(var line : drawing.lines())
      <path d="${line.path()}"></path>
      @for(int at = 0; at < line.words().size(); at++)
        <text class="words" x="${line.x()}" y="${line.y() - 14 * (line.words().size() - 1 - at)}">${line.words().get(at)}</text>
      @endfor
    @endfor
  </g>
  @for(var box : drawing.boxes())
    !{var bounds = box.bounds(); var left = bounds.x() + GraphDrawing.PADDING;}
    <a class="${box.look().code()}" href="${box.href()}" aria-label="${box.spoken()}">
      <title>${box.spoken()}</title>
      <rect x="${bounds.x()}" y="${bounds.y()}" width="${bounds.width()}" height="${bounds.height()}" rx="7"></rect>
      <text class="kind" x="${left}" y="${bounds.y() + 19}">${box.heading()}</text>
      @for(int at = 0; at < box.title().size(); at++)
        <text x="${left}" y="${bounds.y() + 19 + GraphDrawing.LINE_HEIGHT * (at + 1)}">${box.title().get(at)}</text>
      @endfor
    </a>
  @endfor
</svg>
