#pragma once

#include "core/conversation/Message.h"

namespace systole {

/// The model's latest answer. One that the output limit cut in pieces is still one answer.
struct FinalAnswer {
    QString text;
    bool goesOn = false;

    /// Only the model's messages count.
    void add(const Message &message)
    {
        if (message.author != Author::Model)
            return;
        text = (goesOn ? text : QString()) + message.text();
        goesOn = message.cutOff;
    }
};

} // namespace systole
