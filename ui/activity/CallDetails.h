#pragma once

#include "ui/activity/ActivityModel.h"
#include "ui/widgets/Widgets.h"

class QPlainTextEdit;

namespace systole {

class Button;
class SegmentSwitch;

/// Shows the input, the output and the permission verdict of one entry in the Activity panel.
class CallDetails : public Surface
{
    Q_OBJECT

public:
    explicit CallDetails(QWidget *parent = nullptr);

    /// Shows `status`. Hides the widget if the entry is not a tool call and has no output.
    void present(const ToolStatus &status);

signals:
    void closeRequested();
    void outputRequested(const systole::OutputSource &source);

private:
    enum class Page { Output, Input };

    TextSpans verdictSpans() const;
    void refresh();

    ToolStatus m_status;
    SegmentSwitch *m_pages;
    SpanLabel *m_verdict;
    QPlainTextEdit *m_text;
    Button *m_showAll;
    QString m_shownText;
};

} // namespace systole
