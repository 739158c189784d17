#pragma once

#include "ui/widgets/Widgets.h"

namespace systole {

class Button;

/// A bar that shows the latest message of a review. It is hidden until there is one.
class ReviewNotice : public Surface
{
    Q_OBJECT

public:
    explicit ReviewNotice(QWidget *parent = nullptr);

    /// `names` are paths, and follow `lead` on its line.
    void warn(const QString &lead, const QString &names = {});
    /// `detail` is wrapped below `lead`, and can be selected.
    void explain(const QString &lead, const QString &detail);
    /// Works like explain(), in plain colours.
    void inform(const QString &lead, const QString &detail = {});
    /// Shows why the review is out of date, beside a button that loads it again.
    void offerRestart(const QString &reason);
    /// Removes the message. If the review is out of date, that is shown again.
    void dismiss();

signals:
    void restartRequested();

private:
    void present(const TextSpans &lead, const QString &detail, ColourRole fill);

    SpanLabel *m_lead;
    TextLabel *m_detail;
    Button *m_restart;
    Button *m_dismiss;
    QString m_restartReason;
};

} // namespace systole
