#pragma once

#include "ui/panel/PanelPage.h"

#include <QTabBar>

namespace systole {

/// The bottom panel's tab bar.
class PanelTabs : public QTabBar
{
    Q_OBJECT

public:
    explicit PanelTabs(QWidget *parent = nullptr);

    void setLabel(int index, const PanelPage::Label &label);

protected:
    QSize tabSizeHint(int index) const override;
    QSize minimumTabSizeHint(int index) const override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    TextSpans spansOf(int index) const;
    QRect closeRect(int index) const;
};

} // namespace systole
