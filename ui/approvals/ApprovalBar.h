#pragma once

#include "core/protocol/Approval.h"

#include <QAbstractButton>

namespace systole {

/// The approval bar: a button that names the decision awaiting the user. A click opens its dialog.
class ApprovalBar : public QAbstractButton
{
    Q_OBJECT

public:
    explicit ApprovalBar(QWidget *parent = nullptr);

    void present(const ApprovalRequest &request);
    /// Shows the bar for a decision that is not an ApprovalRequest. `icon` is an Icon::name.
    void present(const QString &icon, const QString &text, const QString &detail);

    QSize sizeHint() const override { return {0, 36}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QString m_icon;
    QString m_detail;
};

} // namespace systole
