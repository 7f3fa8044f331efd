# Three stacks in two environments. The app imports from the other two, and has a nested stack.
stacks:
  - id: network
    template: network.yaml
    environments:
      - { name: dev, region: eu-west-1, account: '111122223333', stackName: shop-network-dev }
      - name: prod
        region: eu-west-1
        account: '444455556666'
        stackName: shop-network-prod
        values: { VpcCidr: 10.20.0.0/16 }

  - id: alerts
    template: alerts.yaml
    environments:
      - { name: dev, region: eu-west-1, account: '111122223333', stackName: shop-alerts-dev }
      - name: prod
        region: eu-west-1
        account: '444455556666'
        stackName: shop-alerts-prod
        values: { Email: on-call@example.com }

  - id: app
    template: app/app.yaml
    patches: [house.yaml]
    params: values/app.yaml
    environments:
      - { name: dev, region: eu-west-1, account: '111122223333', stackName: shop-app-dev, params: values/app-dev.yaml }
      - name: prod
        region: eu-west-1
        account: '444455556666'
        stackName: shop-app-prod
        params: values/app-prod.yaml
