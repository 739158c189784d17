#pragma once

#include "core/protocol/Event.h"
#include "ui/widgets/Widgets.h"

namespace systole {

/// Shows that the model is summarising the conversation, answering a side question, or using an exclusive MCP
/// server. Hidden otherwise.
class BackgroundStatusLine : public SpanLabel
{
    Q_OBJECT

public:
    explicit BackgroundStatusLine(QWidget *parent = nullptr);

    void apply(const Event &event);

private:
    bool m_summarising = false;
    QString m_question;
    QStringList m_heldServers;
};

} // namespace systole
