#pragma once

#include "core/conversation/Message.h"

namespace systole {

/// Collects the model's latest answer, and joins the pieces of an answer that the output limit split.
struct FinalAnswer {
    QString text;
    bool isCutOff = false;

    /// Replaces the answer, or extends an answer that was cut off. Ignores messages not from the model.
    void add(const Message &message)
    {
        if (message.author != Author::Model)
            return;
        text = (isCutOff ? text : QString()) + message.text();
        isCutOff = message.cutOff;
    }
};

} // namespace systole
