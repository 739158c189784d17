#pragma once

#include "core/protocol/Event.h"
#include "ui/widgets/Widgets.h"

namespace systole {

/// Says what the model is busy with beside the conversation. Hidden when it is not.
class SideWorkLine : public SpanLabel
{
    Q_OBJECT

public:
    explicit SideWorkLine(QWidget *parent = nullptr);

    void apply(const Event &event);

private:
    bool m_summarising = false;
    QString m_question;
};

} // namespace systole
