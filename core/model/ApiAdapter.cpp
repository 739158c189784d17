#include "core/model/ApiAdapter.h"

#include "core/model/AnthropicAdapter.h"
#include "core/model/ChatAdapter.h"
#include "core/model/ResponsesAdapter.h"

namespace systole {

std::unique_ptr<ApiAdapter> makeAdapter(Api api)
{
    switch (api) {
    case Api::Responses:
        return std::make_unique<ResponsesAdapter>();
    case Api::ChatCompletions:
        return std::make_unique<ChatAdapter>();
    case Api::Messages:
        break;
    }
    return std::make_unique<AnthropicAdapter>();
}

} // namespace systole
