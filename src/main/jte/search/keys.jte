@param String keys
@if(!keys.isEmpty())<span class="keys">@for(var key : keys.split(" "))<kbd>${key}</kbd>@endfor</span>@endif
