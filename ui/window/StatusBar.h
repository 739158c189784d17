#pragma once

#include "ui/sessions/SessionStatus.h"
#include "ui/theme/Widgets.h"

namespace systole {

/// The branch on the left; context, cache and cost on the right.
class StatusBar : public Surface
{
    Q_OBJECT

public:
    explicit StatusBar(QWidget *parent = nullptr);

    /// Null if no session is shown.
    void present(const SessionStatus *status);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    RunLabel *m_place;
    RunLabel *m_contextName;
    QWidget *m_gaugeSpace;
    RunLabel *m_figures;
    double m_contextShare = 0;
};

} // namespace systole
