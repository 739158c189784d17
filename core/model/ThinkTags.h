#pragma once

#include "core/model/ModelClient.h"

namespace systole {

/// Separates thinking from text in an answer that begins with <think>. Servers send such answers when they
/// have no reasoning parser for the model. A tag may be split anywhere.
class ThinkTags
{
public:
    struct Piece {
        Delta::Kind kind = Delta::Kind::Text;
        QString text;
    };

    QList<Piece> feed(const QString &text);
    /// Returns the text that was held back because it could have been the start of a tag.
    Piece flush();

    /// Some chat templates put <think> into the prompt, so that the answer has only the closing tag. This
    /// splits the first of a finished answer's `blocks` there.
    static QList<Block> withUnopenedThinking(QList<Block> blocks);

private:
    enum class Place { Start, Inside, After };

    Place m_place = Place::Start;
    QString m_held;
};

} // namespace systole
